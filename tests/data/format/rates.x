xof 0303txt 0032
// The nearest rate before a set, else the file's first.
Frame A {
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
  }
}
AnimationSet First {
  Animation {
    { A }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
AnimTicksPerSecond { 30; }
AnimTicksPerSecond { 60; }
AnimationSet Second {
  Animation {
    { A }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
AnimationSet Second {
}
AnimationSet {
}
