xof 0303txt 0032
// A closing brace too many.
Frame A {
}
}
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
