xof 0303txt 0032
// Rotation keys of opposite sign.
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
    AnimationKey { 0; 2; 0;4;1,0,0,0;;, 100;4;-0.5,0,0,0.8660254;;; }
  }
}
