xof 0303txt 0032
// Of two frames of one name, the one nearest the mesh is the bone.
Frame Far {
  Frame Bone {
    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 100,0,0,1;; }
  }
}
Frame Near {
  Frame Bone {
    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1;; }
  }
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    XSkinMeshHeader { 2; 2; 2; }
    SkinWeights { "Bone"; 3; 0,1,2; 1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
  }
}
