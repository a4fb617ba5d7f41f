xof 0303txt 0032
// Weights that sum to a half.
Frame Bone {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1;; }
}
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
  XSkinMeshHeader { 2; 2; 2; }
  SkinWeights { "Bone"; 3; 0,1,2; 0.5,0.5,0.5; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
}
