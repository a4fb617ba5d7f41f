xof 0303txt 0032
// Drawn only in the frame that refers to it.
Mesh M {
  3; 0;0;0;, 0;2;0;, 1;0;0;;
  1; 3;0,1,2;;
}
Frame A {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 4,0,0,1;; }
  { M }
}
