/* Finds the strings that name a scene, in Unity's objects and scripts. */

#pragma once

#include "inspect/projects/importer.h"
#include "inspect/projects/unity/unity-yaml.h"

typedef struct _SvlUnityDoors SvlUnityDoors;

SvlUnityDoors *svl_unity_doors_new (SvlImport *import);
void svl_unity_doors_free (SvlUnityDoors *doors);

/* Every scene is added before anything is read. Of two with one name, the earlier wins. */
void svl_unity_doors_add_scene (SvlUnityDoors *doors, SvlProjectFile *scene);

/* Shows it each field of @file, whose GUID is @guid, and then the end. */
void svl_unity_doors_read_field (SvlUnityDoors *doors,
                                 SvlProjectFile *file,
                                 const char *guid,
                                 const SvlUnityReader *reader);
void svl_unity_doors_end_file (SvlUnityDoors *doors, SvlProjectFile *file);

void svl_unity_doors_read_script (SvlUnityDoors *doors, SvlProjectFile *file, const char *text);

/* Notes the doors that lead nowhere. */
void svl_unity_doors_finish (SvlUnityDoors *doors);
