xof 0303txt 0032
// What Irrlicht or Panda3D would get wrong as it stands.
Frame Arm {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,2,0,1;; }
}
Frame Leg {
  FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,3,1;; }
}
Frame Body {
  // Two materials and two normals meet at a vertex, and the offset is the identity.
  Mesh {
    4; 0;0;0;, 0;2;0;, 1;0;0;, 1;2;1;;
    2; 3;0,1,2;, 3;2,1,3;;
    MeshNormals { 2; 0;0;-1;, 0.6;0;-0.8;; 2; 3;0,0,0;, 3;1,1,1;; }
    MeshMaterialList { 2; 2; 0,1; Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; } Material { 0;0;1;1;; 0; 0;0;0;; 0;0;0;; } }
    XSkinMeshHeader { 1; 1; 1; }
    SkinWeights { "Arm"; 4; 0,1,2,3; 1,1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
  }
  // These two give the same bone other offsets.
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    XSkinMeshHeader { 1; 1; 1; }
    SkinWeights { "Arm"; 3; 0,1,2; 1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1;; }
  }
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    // Its bones do not rest as they were bound.
    XSkinMeshHeader { 2; 2; 2; }
    SkinWeights { "Arm"; 3; 0,1,2; 1,0.5,0.25; 1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1;; }
    SkinWeights { "Leg"; 2; 1,2; 0.5,0.75; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; }
  }
}
// It lies in no frame.
Mesh {
  3; -3;0;0;, -3;2;0;, -2;0;0;;
  1; 3;0,1,2;;
}
AnimTicksPerSecond { 24; }
// The keys are few, far apart and uneven.
AnimationSet Wave {
  Animation {
    { Arm }
    AnimationKey { 0; 3; 0;4;1,0,0,0;;, 5;4;0.8,0,0,0.6;;, 40;4;0.6,0.8,0,0;;; }
    AnimationKey { 2; 2; 0;3;0,2,0;;, 17;3;1,3,0;;; }
  }
}
