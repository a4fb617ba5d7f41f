xof 0303txt 0032
// As Blender's old exporter wrote for Luanti: a root that swaps y and z. Each clip moves something else.
Frame Root {
  FrameTransformMatrix { 1,0,0,0, 0,0,1,0, 0,1,0,0, 0,0,0,1;; }
  Frame Armature {
    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0.5,0,0,1;; }
    Frame Hip {
      FrameTransformMatrix { 1,0,0,0, 0,0,1,0, 0,-1,0,0, 0,0,1,1;; }
      Frame Knee {
        FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; }
        Frame Toe { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,1,0,1;; } }
      }
    }
    Frame Body {
      Mesh {
        4; 0;0;1;, 1;0;1;, 1;0;3;, 0;0;3;;
        1; 4;3,2,1,0;;
        MeshNormals { 1; 0;-1;0;; 1; 4;0,0,0,0;; }
        XSkinMeshHeader { 2; 2; 2; }
        SkinWeights { "Hip"; 3; 0,1,2; 1,1,0.25; 1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,-1,0,1;; }
        SkinWeights { "Knee"; 2; 2,3; 0.75,1; 1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,-2,0,1;; }
      }
    }
  }
}
AnimTicksPerSecond { 25; }
AnimationSet Kick { Animation { {Knee} AnimationKey { 0; 2; 5;4;1,0,0,0;;, 25;4;0.1,0.7,0.5,0.5;;; } } }
AnimationSet Hop { Animation { {Hip} AnimationKey { 2; 2; 0;3;0,0,1;;, 25;3;0,1,2;;; } } }
AnimationSet Swell { Animation { {Knee} AnimationKey { 1; 2; 0;3;2,2,2;;, 25;3;2,2,2;;; } } }
