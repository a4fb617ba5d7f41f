xof 0303txt 0032
// An index of each kind is out of range.
Frame Bone {
}
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  2; 3;0,1,2;, 3;0,1,3;;
  MeshNormals { 1; 0;0;-1;; 2; 3;0,0,7;, 3;0,0,0;; }
  MeshVertexColors { 2; 0;1;0;0;1;;, 9;0;1;0;1;;; }
  MeshMaterialList {
    1; 2; 5,0;
    Material { 0;0;1;1;; 0; 0;0;0;; 0;0;0;; }
  }
  XSkinMeshHeader { 2; 2; 2; }
  SkinWeights { "Bone"; 4; 0,1,2,8; 1,1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
}
