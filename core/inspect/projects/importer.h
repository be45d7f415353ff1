/* What an engine's importer implements, and what it can call.
 *
 * An import lists the project's files and shows each to index(). It then calls read() once for each
 * file that was reached, which reaches more, until none is left. finish() adds the doors, after
 * which the import works out what each scene loads. To add an engine, fill in an SvlImporter and
 * list it in import.c. */

#pragma once

#include "base/file.h"
#include "inspect/projects/project.h"
#include "inspect/projects/words.h"

typedef struct _SvlImport SvlImport;

typedef struct {
  const char *engine;
  const char *looks_for; /* Marked with N_(), like @left_out. */
  const char *left_out;

  /* A file or folder that every such project has at its top. NULL if only its scenes tell. */
  const char *marker;

  /* Whether to list the folder at @path, which is not hidden. @relative is its path in the project.
   */
  gboolean (*enters) (const char *path, const char *relative);

  gpointer (*begin) (SvlImport *import);
  void (*index) (gpointer self, SvlProjectFile *file);
  void (*read) (gpointer self, SvlProjectFile *file);
  void (*finish) (gpointer self);
  void (*free) (gpointer self);
} SvlImporter;

extern const SvlImporter svl_unity_importer;
extern const SvlImporter svl_godot_importer;
extern const SvlImporter svl_tiled_importer;

/* Files. Until an importer weighs one, it counts as its size on disk. */

/* Every SvlProjectFile so far, the listed ones in the order of their paths. */
const GPtrArray *svl_import_get_files (SvlImport *import);

/* The file at @path, from the folder of @from, or from the project's if that is NULL. Paths may
 * leave the project, and be written as on Windows: with backslashes, in any letter case. */
SvlProjectFile *svl_import_find (SvlImport *import, const SvlProjectFile *from, const char *path);

/* The listed file that is called like @file with @suffix added, or NULL. */
SvlProjectFile *svl_import_find_beside (SvlImport *import,
                                        const SvlProjectFile *file,
                                        const char *suffix);

/* The whole text with LF line ends, or NULL after noting the problem. */
char *svl_import_read_text (SvlImport *import, SvlProjectFile *file);

/* A file that is read no further than it has to be. All zeros is a closed one. */
typedef struct {
  SvlFileReader *reader; /* NULL once all is read. */
  SvlBuffer content;
} SvlLazyFile;

/* Reads the start of @file. Returns FALSE after noting the problem, which may be that it is only a
 * pointer to the real file. */
gboolean svl_lazy_file_open (SvlLazyFile *source, SvlImport *import, SvlProjectFile *file);
SvlText svl_lazy_file_get_start (const SvlLazyFile *source);
SvlText svl_lazy_file_get_all (SvlLazyFile *source);
void svl_lazy_file_clear (SvlLazyFile *source);

/* All of it with LF line ends, or NULL if it is not text. */
char *svl_lazy_file_dup_text (SvlLazyFile *source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlLazyFile, svl_lazy_file_clear)

/* What loads what. */

/* Has @file read, if it has not been. */
void svl_import_reach (SvlImport *import, SvlProjectFile *file);
void svl_import_need (SvlImport *import, SvlProjectFile *from, SvlProjectFile *to);

/* For finish(): reads @file at once, if it has not been read. */
void svl_import_read_now (SvlImport *import, SvlProjectFile *file);

/* For long work in finish(): FALSE once the import is cancelled. */
gboolean svl_import_go_on (SvlImport *import);

/* Finds @path from the folder of @from and needs it, or notes that it is missing. */
void svl_import_need_path (SvlImport *import, SvlProjectFile *from, const char *path);

/* Adding a scene again changes nothing. */
SvlProjectScene *svl_import_add_scene (SvlImport *import, SvlProjectFile *file);

/* Makes @scene the one where the game starts. */
void svl_import_start_at (SvlImport *import, SvlProjectScene *scene);

/* Doors. */

/* Of several doors to one scene the first stays, and one to @scene itself is none. */
void svl_import_add_door (SvlImport *import, SvlProjectScene *scene, SvlProjectDoor door);

/* Findings. Those that concern no scene are dropped in the end. */

/* @file and @cause may be NULL. */
void svl_import_note (SvlImport *import,
                      SvlProblemKind kind,
                      const char *subject,
                      SvlProjectFile *file,
                      const char *cause);

void svl_import_advise (SvlImport *import,
                        SvlAssetAdviceKind kind,
                        SvlProjectFile *file,
                        guint64 saves_bytes,
                        const char *format,
                        ...) G_GNUC_PRINTF (5, 6);
