xof 0303txt 0032
// Clips for another file's frames.
AnimTicksPerSecond { 100; }
AnimationSet Slide {
  Animation {
    { A }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
  Animation {
    { Elsewhere }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
