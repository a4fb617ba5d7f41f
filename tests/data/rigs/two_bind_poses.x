xof 0303txt 0032
// Two roots, and three meshes that share bones: one in another space, and one bound in another pose.
Frame A {
  FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,1,0,1;; }
  Frame Sword { Mesh { 3; 0;0;0;, 0;2;0;, 1;0;1;; 1; 3;0,1,2;; } }
}
Frame B { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1;; } }
Mesh Body {
  3; 0;0;0;, 0;2;0;, 1;0;0;; 1; 3;0,1,2;;
  XSkinMeshHeader { 2; 2; 2; }
  SkinWeights { "A"; 2; 0,1; 1,0.5; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-1,0,1;; }
  SkinWeights { "B"; 2; 1,2; 0.5,1; 1,0,0,0, 0,1,0,0, 0,0,1,0, -2,0,0,1;; }
}
Mesh Shirt {
  3; 0;0;1;, 0;1;1;, 1;0;1;; 1; 3;0,1,2;;
  XSkinMeshHeader { 2; 2; 2; }
  SkinWeights { "A"; 2; 0,1; 1,0.5; 2,0,0,0, 0,2,0,0, 0,0,2,0, 0,-1,0,1;; }
  SkinWeights { "B"; 2; 1,2; 0.5,1; 2,0,0,0, 0,2,0,0, 0,0,2,0, -2,0,0,1;; }
}
Mesh Hat {
  4; 0;3;0;, 0;4;0;, 1;4;0;, 1;3;1;; 2; 3;0,1,2;, 3;0,2,3;;
  XSkinMeshHeader { 2; 2; 2; }
  SkinWeights { "A"; 2; 0,1; 1,0.5; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-1,0,1;; }
  SkinWeights { "B"; 2; 1,2; 0.5,1; 0,0,1,0, 0,1,0,0, -1,0,0,0, 0,0,3,1;; }
}
AnimTicksPerSecond { 10; }
AnimationSet Wave {
  Animation { {B} AnimationKey { 0; 2; 0;4;1,0,0,0;;, 10;4;0.2,0,0.98,0;;; } }
  Animation { {Sword} AnimationKey { 2; 2; 0;3;0,0,0;;, 10;3;0,0,2;;; } }
}
