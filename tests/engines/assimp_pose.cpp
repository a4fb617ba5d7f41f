// Usage: assimp_pose MODEL OUTPUT [CLIP SECONDS]...
// Loads a model that must come out as one mesh. OUTPUT gets a line for each moment, or else one for the rest pose:
// x, y and z of every triangle's corners, in .x's space.
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>

template <class Key>
static auto sample(const Key *keys, unsigned count, double tick) {
    unsigned next = 0;
    while (next < count && keys[next].mTime <= tick) ++next;
    auto value = keys[next == 0 ? 0 : next - 1].mValue;
    if (next > 0 && next < count) {
        const Key &from = keys[next - 1], &to = keys[next];
        Assimp::Interpolator<Key>()(value, from, to, (tick - from.mTime) / (to.mTime - from.mTime));
    }
    return value;
}

struct Pose {
    const aiAnimation *clip;
    double tick;
    std::map<std::string, aiMatrix4x4> worlds;
    aiMatrix4x4 mesh_world;

    void place(const aiNode &node, const aiMatrix4x4 &above) {
        aiMatrix4x4 local = node.mTransformation;
        for (unsigned index = 0; clip && index < clip->mNumChannels; ++index) {
            const aiNodeAnim &track = *clip->mChannels[index];
            if (track.mNodeName != node.mName) continue;
            local = aiMatrix4x4(sample(track.mScalingKeys, track.mNumScalingKeys, tick),
                                sample(track.mRotationKeys, track.mNumRotationKeys, tick).Normalize(),
                                sample(track.mPositionKeys, track.mNumPositionKeys, tick));
        }
        const aiMatrix4x4 world = above * local;
        worlds[node.mName.C_Str()] = world;
        if (node.mNumMeshes > 0) mesh_world = world;
        for (unsigned child = 0; child < node.mNumChildren; ++child) place(*node.mChildren[child], world);
    }
};

static void write_corners(const aiScene &scene, Pose pose, std::ostream &out) {
    pose.place(*scene.mRootNode, aiMatrix4x4());
    const aiMesh &mesh = *scene.mMeshes[0];
    std::vector<aiVector3D> points(mesh.mNumVertices);
    for (unsigned vertex = 0; !mesh.HasBones() && vertex < mesh.mNumVertices; ++vertex) {
        points[vertex] = pose.mesh_world * mesh.mVertices[vertex];
    }
    for (unsigned index = 0; index < mesh.mNumBones; ++index) {
        const aiBone &bone = *mesh.mBones[index];
        const aiMatrix4x4 matrix = pose.worlds.at(bone.mName.C_Str()) * bone.mOffsetMatrix;
        for (const aiVertexWeight *weight = bone.mWeights; weight < bone.mWeights + bone.mNumWeights; ++weight) {
            points[weight->mVertexId] += matrix * mesh.mVertices[weight->mVertexId] * weight->mWeight;
        }
    }
    for (const aiFace *face = mesh.mFaces; face < mesh.mFaces + mesh.mNumFaces; ++face) {
        for (unsigned corner = 0; corner < face->mNumIndices; ++corner) {
            const aiVector3D &point = points[face->mIndices[corner]];
            out << point.x << ' ' << point.y << ' ' << point.z << ' ';
        }
    }
    out << '\n';
}

int main(int count, char **arguments) {
    if (count < 3) return 2;
    Assimp::Importer importer;
    const unsigned steps = aiProcess_MakeLeftHanded | aiProcess_Triangulate | aiProcess_LimitBoneWeights;
    const aiScene *scene = importer.ReadFile(arguments[1], steps);
    if (!scene || scene->mNumMeshes != 1) {
        std::cerr << "assimp gives " << (scene ? scene->mNumMeshes : 0) << " meshes " << importer.GetErrorString();
        return 1;
    }
    std::ofstream out(arguments[2]);
    out.precision(9);
    if (count == 3) write_corners(*scene, Pose{}, out);
    for (int argument = 3; argument + 1 < count; argument += 2) {
        const unsigned number = std::stoul(arguments[argument]);
        if (number >= scene->mNumAnimations) return 3;
        const aiAnimation *clip = scene->mAnimations[number];
        write_corners(*scene, Pose{clip, std::stod(arguments[argument + 1]) * clip->mTicksPerSecond}, out);
    }
    return out ? 0 : 1;
}
