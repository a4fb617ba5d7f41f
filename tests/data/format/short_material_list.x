xof 0303txt 0032
// The last index is repeated.
Mesh {
  4; 0;0;0;, 0;2;0;, 1;0;0;, 1;2;0;;
  2; 3;0,1,2;, 3;2,1,3;;
  MeshMaterialList {
    2; 1; 1;
    Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }
    Material { 0;1;0;1;; 0; 0;0;0;; 0;0;0;; }
  }
}
