xof 0303txt 0032
// Key type 3, a missing frame, a set before its frames, two animations for a frame.
AnimTicksPerSecond { 100; }
AnimationSet {
  Animation {
    { A }
    AnimationKey { 3; 1; 0;16;2,0,0,0,0,2,0,0,0,0,2,0,0,0,0,1;;; }
  }
  Animation {
    { Gone }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
  Animation {
    { A }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
Frame A {
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
