xof 0303txt 0032
template EffectInstance {
 <e331f7e4-0559-4cc2-8e99-1cec1657928f>
 STRING EffectFilename;
 [...]
}
template EffectParamFloats {
 <3014b9a0-62f5-478c-9b86-e4ac9f4e418b>
 STRING ParamName;
 DWORD nFloats;
 array FLOAT Floats[nFloats];
}
template EffectParamString {
 <1dbc4c88-94c1-46ee-9076-2c28818c9481>
 STRING ParamName;
 STRING Value;
}
template EffectParamDWord {
 <e13963bc-ae51-4c5d-b00f-cfa3a9d97ce5>
 STRING ParamName;
 DWORD Value;
}
template AnimTicksPerSecond {
 <9e415a43-7ba6-4a73-8743-b73d47e88476>
 DWORD AnimTicksPerSecond;
}
template Stop {
 <8f0a1c52-3b7e-4d19-a6c4-5e2d9b71f001>
 FLOAT angle;
 SDWORD notch;
}
template DoorData {
 <8f0a1c52-3b7e-4d19-a6c4-5e2d9b71f003>
 STRING sound;
 DWORD n;
 array Stop stops[n];
 array FLOAT size[2];
 [Stop <8f0a1c52-3b7e-4d19-a6c4-5e2d9b71f001>]
}
Header {
 1;
 0;
 1;
}
Material Wood {
 0.5;0.25;0.0;1.0;;
 4.0;
 1.0;1.0;1.0;;
 0.0;0.0;0.0;;
 TextureFilename grain {
  "wood.png";
 }
 EffectInstance day {
  "day.fx";
  EffectParamFloats {
   "tint";
   2;
   1.0,
   0.5;
  }
 }
 EffectInstance night {
  "night.fx";
  EffectParamDWord {
   "lamps";
   3;
  }
 }
}
DoorData shared {
 "slam.wav";
 0;
 1,
 2;
}
Frame Door {
 <11111111-2222-3333-4444-555566667777>
 FrameTransformMatrix relative {
  1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,5.0,0.0,0.0,1.0;;
 }
 DoorData hinge {
  "creak.wav";
  2;
  0.25;
  -1;,
  87;
  2;;
  3,
  4.5;
  Stop last {
   90;
   3;
  }
 }
 Mesh Leaf {
  4;
  0.0;0.0;0.0;,
  0.0;2.0;0.0;,
  1.0;2.0;0.0;,
  1.0;0.0;0.0;;
  2;
  3;0,1,2;,
  3;0,2,3;;
  MeshMaterialList {
   1;
   2;
   0,
   0;
   { Wood }
  }
 }
 Frame Handle {
  FrameTransformMatrix {
   1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0;;
  }
  Mesh Marker {
   1;
   0.0;1.0;0.0;;
   0;
   MeshTextureCoords spot {
    1;
    0.5;0.5;;
   }
  }
 }
 { shared }
}
AnimTicksPerSecond fps {
 30;
}
AnimationSet Open {
 Animation swing {
  { Door }
  AnimationKey turn {
   0;
   2;
   0;4;1.0,0.0,0.0,0.0;;,
   30;4;0.0,0.0,1.0,0.0;;;
  }
  AnimationKey {
   2;
   1;
   0;3;5.0,0.0,0.0;;;
  }
  Stop {
   1;
   1;
  }
 }
}
Stop after {
 7;
 0;
}
