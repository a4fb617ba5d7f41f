xof 0303txt 0032
// Scale, then rotation, then position, whatever the order in the file.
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
    AnimationKey { 2; 1; 0;3;5,6,7;;; }
    AnimationKey { 0; 1; 0;4;0.7071,0,0,0.7071;;; }
    AnimationKey { 1; 1; 0;3;2,3,4;;; }
  }
}
