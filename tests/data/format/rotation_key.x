xof 0303txt 0032
// w, x, y, z; conjugated; normalised.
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
    AnimationKey { 0; 1; 0;4;2,4,8,16;;; }
  }
}
