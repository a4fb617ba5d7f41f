xof 0303txt 0032
// A mesh of 0 vertices that holds one.
Mesh { 0; 0.0;0.0;0.0;; }
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
