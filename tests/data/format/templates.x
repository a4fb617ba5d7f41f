xof 0303txt 0032
// Templates wrong, repeated and after the data.
template Mesh { <3d82ab44-62da-11cf-ab39-0020af71e433> FLOAT wrong; }
Mesh {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
template Mesh { array DWORD x[y]; [...] }
