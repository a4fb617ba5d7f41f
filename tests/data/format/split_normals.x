xof 0303txt 0032
// Vertices that are split for their normals keep their weights.
Frame Bone {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; }
}
Mesh {
  4; 0;0;0;, 0;2;0;, 1;0;0;, 1;2;0;;
  2; 3;0,1,2;, 3;2,1,3;;
  MeshNormals { 2; 0;0;-1;, 0.6;0;-0.8;; 2; 3;0,0,0;, 3;1,1,1;; }
  XSkinMeshHeader { 2; 2; 2; }
  SkinWeights { "Bone"; 4; 0,1,2,3; 1,1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
}
