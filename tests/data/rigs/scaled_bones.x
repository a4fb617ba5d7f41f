xof 0303txt 0032
// A root in centimetres, a bone that is stretched when bound, and a bone that is mirrored.
Frame Root {
  FrameTransformMatrix { 0.01,0,0,0, 0,0.01,0,0, 0,0,0.01,0, 0,0,0,1;; }
  Frame Spine {
    Frame Right { FrameTransformMatrix { 2,0,0,0, 0,1,0,0, 0,0,0.5,0, 100,0,0,1;; } }
    Frame Left { FrameTransformMatrix { -1,0,0,0, 0,1,0,0, 0,0,1,0, -100,0,0,1;; } }
  }
  Mesh Body {
    4; 0;0;0;, -150;100;0;, 0;200;50;, 150;100;0;; 2; 3;0,1,2;, 3;0,2,3;;
    XSkinMeshHeader { 2; 2; 3; }
    SkinWeights { "Spine"; 4; 0,1,2,3; 1,0.5,1,0.5; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "Right"; 1; 3; 0.5; 0.5,0,0,0, 0,1,0,0, 0,0,2,0, -50,0,0,1;; }
    SkinWeights { "Left"; 1; 1; 0.5; -1,0,0,0, 0,1,0,0, 0,0,1,0, -100,0,0,1;; }
  }
}
AnimTicksPerSecond { 10; }
AnimationSet Flap {
  Animation { {Root} AnimationKey { 0; 3; 0;4;1,0,0,0;;, 5;4;0.2,0,0.98,0;;, 10;4;-0.9,0,0.4,0;;; } }
  Animation { {Right} AnimationKey { 0; 2; 0;4;1,0,0,0;;, 10;4;0.7,0.3,0,0.6;;; } }
  Animation { {Left} AnimationKey { 0; 2; 0;4;1,0,0,0;;, 10;4;0.7,0.3,0,0.6;;; } }
}
AnimationSet Flip { Animation { {Left} AnimationKey { 1; 2; 0;3;1,1,-1;;, 10;3;1,2,-2;;; } } }
