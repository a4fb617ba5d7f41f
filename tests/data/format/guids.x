xof 0303txt 0032
// GUIDs inside an object and inside references.
Frame Own { Mesh M {
  <01234567-89ab-cdef-0123-456789abcdef>
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
}
Frame A {
  { M <01234567-89ab-cdef-0123-456789abcdef> }
}
Frame B {
  { <01234567-89ab-cdef-0123-456789abcdef> }
}
