xof 0303txt 0032
// An ampersand for an underscore, and a bone without a frame.
Frame Left_Arm {
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    XSkinMeshHeader { 2; 2; 2; }
    SkinWeights { "Left&Arm"; 3; 0,1,2; 1,1,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "Gone"; 1; 0; 1; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
  }
}
AnimTicksPerSecond { 100; }
AnimationSet {
  Animation {
    { left&arm }
    AnimationKey { 2; 2; 0;3;0,0,0;;, 100;3;4,0,0;;; }
  }
}
