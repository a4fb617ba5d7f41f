xof 0303txt 0032
// Alpha 0 on every material and on every vertex.
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
  MeshVertexColors { 3; 0;1;0;0;0;;, 1;1;0;0;0;;, 2;1;0;0;0;;; }
  MeshMaterialList {
    1; 1; 0;
    Material { 0;1;0;0;; 0; 0;0;0;; 0;0;0;; }
  }
}
