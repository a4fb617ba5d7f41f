xof 0303txt 0032
// Matrix keys are decomposed, with a mirror as a negative x scale.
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
    AnimationKey { 4; 2; 0;16;-1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;;, 100;16;0,-3,0,0,-1,0,0,0,0,0,1,0,2,0,0,1;;; }
  }
}
