xof 0303txt 0032
// Linear, slerp, and holding outside the keys.
Frame A {
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
Frame B {
}
AnimTicksPerSecond { 100; }
AnimationSet {
  Animation {
    { A }
    AnimationKey { 2; 2; 20;3;2,0,0;;, 60;3;2,8,0;;; }
    AnimationKey { 0; 2; 20;4;1,0,0,0;;, 60;4;0.5,0,0,-0.8660254;;; }
  }
  Animation {
    { B }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
