xof 0303txt 0032
// Inline, by reference and none; one index serves all faces.
Material Blue { 0;0;1;1;; 0; 0;0;0;; 0;0;0;; }
Mesh {
  4; 0;0;0;, 0;2;0;, 1;0;0;, 1;2;0;;
  2; 3;0,1,2;, 3;2,1,3;;
  MeshMaterialList {
    2; 2; 0,1;
    Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; }
    { Blue }
  }
}
Mesh {
  4; 0;0;0;, 0;2;0;, 1;0;0;, 1;2;0;;
  2; 3;0,1,2;, 3;2,1,3;;
  MeshMaterialList { 1; 1; 0; { Blue } }
}
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
