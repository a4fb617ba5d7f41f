xof 0303txt 0032
// A normal of no length is computed.
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
  MeshNormals { 1; 0;0;0;; 1; 3;0,0,0;; }
}
