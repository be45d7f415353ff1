/* A table that gives each distinct name a small id. Id 0, SVL_NO_NAME, is not a name. */

#pragma once

#include "document/document.h"

typedef struct _SvlNames SvlNames;

SvlNames *svl_names_new (void);
void svl_names_free (SvlNames *names);

SvlName svl_names_intern (SvlNames *names, SvlText name);

/* SVL_NO_NAME if it is not there. */
SvlName svl_names_find (const SvlNames *names, SvlText name);

/* The text stays where it is until the table is freed. */
SvlText svl_names_get (const SvlNames *names, SvlName name);

guint32 svl_names_get_limit (const SvlNames *names);
