xof 0303txt 0032
// Retained Mode's templates that files use without declaring them. Their GUIDs differ between its versions, so they are
// never declared from here.
template Boolean { DWORD truefalse; }
template Boolean2d { Boolean u; Boolean v; }
template MaterialWrap { Boolean u; Boolean v; }
template MeshFaceWraps { DWORD nFaceWrapValues; array Boolean2d faceWrapValues[nFaceWrapValues]; }
