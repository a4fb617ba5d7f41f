xof 0303txt 0032
// Empty arrays, with and without their semicolon.
Mesh { 0; ; 0; ; }
Mesh { 0; 0; }
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
