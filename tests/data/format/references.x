xof 0303txt 0032
// A frame and its mesh share a name; both are instanced.
Frame Part {
  Mesh Part {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
Frame Group {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,1,1;; }
  { Part }
}
Frame Copy {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 5,0,0,1;; }
  { Group }
}
