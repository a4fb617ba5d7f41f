xof 0303txt 0032
// Keys out of order and at one time; a zero quaternion.
Frame A {
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
AnimTicksPerSecond { 100; }
AnimationSet {
  Animation {
    { A }
    AnimationKey { 2; 3; 100;3;9,9,9;;, 0;3;0,0,0;;, 100;3;4,0,0;;; }
    AnimationKey { 0; 1; 0;4;0,0,0,0;;; }
  }
}
