/* Writes the heads of new objects and arrays. A class that the save has is described as it is
 * there, and any other from its name and the types of its fields. */

#pragma once

#include "inspect/formats/nrbf/nrbf-collections.h"
#include "inspect/formats/nrbf/nrbf-names.h"

typedef struct {
  SvlText name;
  guint32 id;
} SvlNrbfNewLibrary;

typedef struct {
  const SvlNrbfStream *stream; /* The one that the records are for. */
  gint *next_id;
  GString *out;
  SvlNrbfGlossary glossary; /* Empty until it is needed. */
  GHashTable *described;    /* By class, the id of the object that has described it. */
  GHashTable *made;         /* The classes that the stream lacks, by their descriptions. */
  GArray *new_libraries;
  guint n_libraries_written;
} SvlNrbfDescriber;

void svl_nrbf_describer_init (SvlNrbfDescriber *describer,
                              const SvlNrbfStream *stream,
                              gint *next_id,
                              GString *out);
void svl_nrbf_describer_clear (SvlNrbfDescriber *describer);

static inline guint32
svl_nrbf_describer_take_id (SvlNrbfDescriber *describer)
{
  return (guint32) g_atomic_int_add (describer->next_id, 1);
}

/* The next class called @name from *@index on, which is moved past it; or NULL. */
const SvlNrbfClass *svl_nrbf_find_class (const SvlNrbfStream *stream,
                                         const char *name,
                                         guint *index);

/* @fields has the name of each field and then that of its type, and ends in NULL. */
const SvlNrbfClass *svl_nrbf_make_class (SvlNrbfDescriber *describer,
                                         const char *name,
                                         const char *const *fields);

/* That of an enum, a Guid or a boxed number. */
const SvlNrbfClass *svl_nrbf_get_scalar_class (SvlNrbfDescriber *describer, const char *name);

/* That of a collection with a field for its items, unless @may_lack_items; or NULL. */
const SvlNrbfClass *svl_nrbf_get_collection_class (SvlNrbfDescriber *describer,
                                                   const char *name,
                                                   gboolean may_lack_items);

void svl_nrbf_begin_object (SvlNrbfDescriber *describer, const SvlNrbfClass *class, guint32 id);
void svl_nrbf_begin_array (SvlNrbfDescriber *describer,
                           const char *item_type,
                           guint32 id,
                           const guint32 *lengths,
                           guint rank);
