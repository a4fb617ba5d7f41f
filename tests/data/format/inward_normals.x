xof 0303txt 0032
// Normals that point away from the front are reversed.
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
  MeshNormals { 1; 0;0;1;; 1; 3;0,0,0;; }
}
