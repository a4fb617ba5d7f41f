xof 0303txt 0032
// Without a rate, 4800 ticks are a second.
Frame A {
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
AnimationSet {
  Animation {
    { A }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
