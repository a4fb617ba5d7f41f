xof 0303txt 0032
// More vertices, faces and materials than counted.
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;, 9.0;9.0;9.0;;
  1; 3;0,1,2;, 3;2,1,0;;
  MeshMaterialList {
    1; 1; 1;
    Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }
    Material { 0;1;0;1;; 0; 0;0;0;; 0;0;0;; }
  }
}
