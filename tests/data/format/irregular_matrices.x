xof 0303txt 0032
// Shear and a singular matrix are kept exact.
Frame Sheared {
  FrameTransformMatrix { 1,0,0,0, 0.5,1,0,0, 0,0,1,0, 0,0,0,1;; }
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
Frame Flat {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,0,0, 0,0,3,1;; }
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
