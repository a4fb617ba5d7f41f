xof 0303txt 0032
// Geometry that cannot be drawn is named.
PatchMesh { 1; 0;0;0;; 0; }
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
