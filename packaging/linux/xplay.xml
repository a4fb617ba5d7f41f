<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/x-directx">
    <comment>DirectX model</comment>
    <!-- No pattern for the name: linker scripts and RPC definitions end in .x too. -->
    <magic priority="60">
      <match type="string" offset="0" value="xof 03"/>
      <match type="string" offset="0" value="\xef\xbb\xbfxof 03"/>
    </magic>
  </mime-type>
</mime-info>
