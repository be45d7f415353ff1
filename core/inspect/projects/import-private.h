/* An import under way, shared by the files that implement importer.h. */

#pragma once

#include "base/file.h"
#include "inspect/projects/importer.h"

struct _SvlImport {
  SvlProject *project;

  GHashTable *by_path;
  GHashTable *by_folded_path; /* Made when a path is first not found as it is written. */
  GHashTable *size_counts;    /* How many files have each size on disk. */
  GHashTable *images;         /* The first image that was weighed, by a hash of its content. */

  GPtrArray *reached;
  GHashTable *reached_set;
  GHashTable *links;     /* A GArray of SvlLink, by the file that has them. */
  GHashTable *overrides; /* A set of fields, by the scene's file. */
  GHashTable *problems;  /* By kind and subject. */
};

/* listing.c */

gboolean svl_import_list (SvlImport *import,
                          const SvlImporter *importer,
                          const SvlProgress *progress,
                          GError **error);
gboolean svl_import_size_is_unique (SvlImport *import, const SvlProjectFile *file);

/* source.c: a file that is read no further than it has to be. All zeros is a closed one. */

typedef struct {
  SvlFileReader *reader; /* NULL once all is read. */
  SvlBuffer content;
} SvlSource;

/* Reads the start of @file. Returns FALSE after noting the problem, which may be that it is only a
 * pointer to the real file. */
gboolean svl_source_open (SvlSource *source, SvlImport *import, SvlProjectFile *file);
SvlText svl_source_get_start (const SvlSource *source);
SvlText svl_source_get_all (SvlSource *source);
void svl_source_clear (SvlSource *source);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlSource, svl_source_clear)

/* doors.c */

void svl_import_find_doors (SvlImport *import, SvlProjectScene *scene);

/* findings.c */

/* Drops what concerns no scene, and puts the rest in order. */
void svl_import_settle_findings (SvlImport *import);
