xof 0303txt 0032
template Stop { <8F0A1C52-3B7E-4D19-A6C4-5E2D9B71F001> FLOAT angle; SDWORD notch; }
template DoorData {
  <8F0A1C52-3B7E-4D19-A6C4-5E2D9B71F003>
  STRING sound; DWORD n; array Stop stops[n]; array FLOAT size[2];
  [Stop <8F0A1C52-3B7E-4D19-A6C4-5E2D9B71F001>]
}
Header { 1; 0; 1; }
DoorData shared { "slam.wav"; 0; 1, 2; }
Material Wood { 0.5;0.25;0;1;; 4; 1;1;1;; 0;0;0;;
  TextureFilename grain { "wood.png"; }
  EffectInstance day { "day.fx"; EffectParamFloats { "tint"; 2; 1, 0.5; } }
  EffectInstance night { "night.fx"; EffectParamDWord { "lamps"; 3; } }
}
Frame Door { <11111111-2222-3333-4444-555566667777>
  FrameTransformMatrix relative { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; }
  DoorData hinge { "creak.wav"; 2; 0.25;-1;, 87;2;; 3, 4.5; Stop last { 90; 3; } }
  Mesh Leaf {
    4; 0;0;0;, 0;2;0;, 1;2;0;, 1;0;0;; 2; 3;0,1,2;, 3;0,2,3;;
    MeshMaterialList { 1; 1; 0; { Wood } }
  }
  Frame Handle { Mesh Marker { 1; 0;1;0;; 0; MeshTextureCoords spot { 1; 0.5;0.5;; } } }
  { shared }
}
AnimTicksPerSecond fps { 30; }
AnimationSet Open {
  Animation swing { { Door } AnimationKey turn { 0; 2; 0;4;1,0,0,0;;, 30;4;0,0,1,0;;; } Stop { 1; 1; } }
}
Stop after { 7; 0; }
