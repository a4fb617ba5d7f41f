xof 0303txt 0032
// A vertex without a weight follows the mesh's frame.
Frame Bone {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1;; }
}
Frame Holder {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,9,1;; }
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    XSkinMeshHeader { 2; 2; 2; }
    SkinWeights { "Bone"; 2; 0,1; 1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
  }
}
