/* What XML asks of the names in a start tag: that they are spelled with the characters it allows,
 * that no attribute comes twice, and that their prefixes are declared. */

#pragma once

#include "formats/builder.h"
#include "formats/name-cache.h"

/* What is known of one name. */
typedef struct {
  guint32 length;
  guint32 holder;  /* One past the index of the last element that had it as an attribute. */
  SvlName prefix;  /* In a table of their own: the one that it uses or declares, if any. */
  guint8 declares; /* It starts with "xmlns:". */
} SvlXmlName;

typedef struct {
  SvlBuilder *builder;
  SvlBuffer known; /* Of SvlXmlName, by id. */
  SvlNames *prefixes;
  SvlBuffer declarers; /* By prefix: one past the index of the element that declared it, or 0. */
  gboolean has_bad_name;
  gboolean has_prefix; /* In the tag that is being read. */
  SvlNameCache cache;
} SvlXmlNames;

/* To start with, all of @names but its builder is zeros. */
void svl_xml_names_clear (SvlXmlNames *names);

/* Studies a name that no tag has had before. Returns FALSE when a limit is hit. */
gboolean svl_xml_names_meet (SvlXmlNames *names, SvlName id);

/* Checks the prefixes of the open element and of its attributes, once it has them all. */
void svl_xml_names_check_prefixes (SvlXmlNames *names);

static inline SvlXmlName *
svl_xml_names_get (const SvlXmlNames *names, SvlName id)
{
  return (SvlXmlName *) (void *) names->known.data + id;
}

/* Returns SVL_NO_NAME when a limit is hit. */
static inline SvlName
svl_xml_names_intern (SvlXmlNames *names, SvlText name)
{
  SvlName id = svl_name_cache_intern (&names->cache, names->builder->tree->names, name);

  if (G_UNLIKELY (id * sizeof (SvlXmlName) >= names->known.length ||
                  svl_xml_names_get (names, id)->length == 0) &&
      !svl_xml_names_meet (names, id))
    return SVL_NO_NAME;

  names->has_prefix |= svl_xml_names_get (names, id)->prefix != SVL_NO_NAME;
  return id;
}
