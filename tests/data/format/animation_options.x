xof 0303txt 0032
// Options have no effect.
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
    AnimationOptions { 1; 0; }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
