xof 0303txt 0032
// NaN and infinity, as C libraries print them.
Frame A {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, nan,0,0,1;; }
  Mesh {
    4; 0;0;0;, 0;2;0;, 1;0;0;, 1.#QNAN0;-1.#IND00;1.#INF00;;
    2; 3;0,1,2;, 3;2,1,3;;
    MeshTextureCoords { 4; inf;0;, 0;0;, 0;0;, 0;0;; }
  }
}
AnimTicksPerSecond { 100; }
AnimationSet {
  Animation {
    { A }
    AnimationKey { 2; 3; 0;3;0,0,0;;, 50;3;-nan(ind),0,0;;, 100;3;4,0,0;;; }
  }
}
