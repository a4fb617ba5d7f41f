xof 0303txt 0032
// Position keys say 4 values and hold 3.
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
    AnimationKey { 2; 2; 0;4;0,0,0;;, 100;4;4,0,0;;; }
  }
}
