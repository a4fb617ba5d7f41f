xof 0303txt 0032
// Without a rate, close keys are frame numbers.
Frame A {
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
AnimationSet {
  Animation {
    { A }
    AnimationKey { 2; 3; 0;3;0,0,0;;, 5;3;1,0,0;;, 10;3;2,0,0;;; }
  }
}
