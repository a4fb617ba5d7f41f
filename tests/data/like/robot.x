xof 0303txt 0032
// As old tools wrote: no rate, matrix keys, a concave polygon, nameless materials, and an object that only the game knows.
template Armour { <6b7c4f02-11aa-4c55-9d3e-0123456789ab> FLOAT thickness; }
Frame Robot {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; }
  Armour { 2.5; }
  Mesh Hull {
    6; 0;0;0;, 0;2;0;, 1;2;0;, 1;1;0;, 2;1;0;, 2;0;0;;
    1; 6;2,3,4,5,0,1;;
    MeshTextureCoords { 6; 0;1;, 0;0;, 0.5;0;, 0.5;0.5;, 1;0.5;, 1;1;; }
    MeshMaterialList { 1; 1; 0; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { "skins\\hull.dds"; } } }
  }
  Frame Turret {
    FrameTransformMatrix { 0,0,1,0, 0,1,0,0, -1,0,0,0, 0.5,2,0,1;; }
    Mesh Gun {
      5; 0;0;0;, 0;0.5;0;, 2;0.5;0;, 2;0;0;, 3;0.25;0.5;;
      2; 4;0,1,2,3;, 3;3,2,4;;
      MeshNormals { 2; 0;0;-1;, 0.447214;0;-0.894427;; 2; 4;0,0,0,0;, 3;1,1,1;; }
      MeshMaterialList { 2; 2; 0,1; Material { 1;0;0;1;; 20; 1;1;1;; 0;0;0;; } Material { 0;0;1;0.5;; 0; 0;0;0;; 0.2;0;0;; } }
    }
    Frame FIRESPOT { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 3,0.25,0.5,1;; } }
  }
  Frame Antenna {
    FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, 1.5,1,0,1;; }
    Mesh { 3; 0;0;0;, 0.2;0;0;, 0;1;0;; 1; 3;0,1,2;; }
  }
}
AnimationSet Aim {
  Animation { {Turret} AnimationKey { 4; 3;
    0; 16; 0,0,1,0, 0,1,0,0, -1,0,0,0, 0.5,2,0,1;;,
    10; 16; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0.5,2.5,0,1;;,
    20; 16; 0,0,1,0, 0,1,0,0, -1,0,0,0, 0.5,2,0,1;;; } }
}
