xof 0303txt 0032
// Weight, offset and bone; the mesh's own frame is not applied.
Frame Up {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,4,0,1;; }
}
Frame Turned {
  FrameTransformMatrix { 0,1,0,0, -1,0,0,0, 0,0,1,0, 0,0,0,1;; }
}
Frame Holder {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 100,0,0,1;; }
  Mesh {
    3; 0;0;0;, 0;2;0;, 1;0;0;;
    1; 3;0,1,2;;
    XSkinMeshHeader { 2; 2; 2; }
    SkinWeights { "Up"; 3; 0,1,2; 1,1,0.25; 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
    SkinWeights { "Turned"; 1; 2; 0.75; 1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,1;; }
  }
}
