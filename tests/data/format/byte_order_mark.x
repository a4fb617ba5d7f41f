

xof 0302txt 0064
// A byte-order mark and blank lines come before the header.
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
