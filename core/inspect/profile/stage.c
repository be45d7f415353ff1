#include "inspect/profile/stage.h"

#include <glib/gi18n-lib.h>

#define LONGEST_NAME 60

static const struct {
  const char *name;
  SvlStageGroup group;
  const char *text; /* NULL where the section says more. */
} stages[] = {
  { "read", SVL_STAGE_GROUP_READ, N_ ("Reading the save…") },
  { "parse", SVL_STAGE_GROUP_PARSE, N_ ("Parsing the save…") },
  { "clear", SVL_STAGE_GROUP_OTHER, N_ ("Clearing the game…") },
  { "campaign", SVL_STAGE_GROUP_RESTORE, NULL },
  { "hero", SVL_STAGE_GROUP_RESTORE, NULL },
  { "enter-level", SVL_STAGE_GROUP_SCENE, N_ ("Entering the level…") },
  { "level", SVL_STAGE_GROUP_LEVEL, NULL },
  { "relink", SVL_STAGE_GROUP_RELINK, N_ ("Linking objects…") },
  { "ready", SVL_STAGE_GROUP_OTHER, N_ ("Getting ready…") },
  { "load-scene", SVL_STAGE_GROUP_SCENE, NULL },
  { "unload-scene", SVL_STAGE_GROUP_SCENE, N_ ("Leaving the scene…") },
  { "capture", SVL_STAGE_GROUP_RESTORE, N_ ("Saving…") },
  { "encode", SVL_STAGE_GROUP_PARSE, N_ ("Saving…") },
  { "write", SVL_STAGE_GROUP_READ, N_ ("Saving…") },
  { NULL, SVL_STAGE_GROUP_OTHER, NULL },
};

static guint
find_stage (const char *stage)
{
  guint i = 0;

  while (stages[i].name && g_ascii_strcasecmp (stages[i].name, stage) != 0)
    i++;
  return i;
}

SvlStageGroup
svl_stage_get_group (const char *stage)
{
  return stages[find_stage (stage)].group;
}

void
svl_tally_count_items (SvlTally *tally, const char *stage, guint64 items)
{
  guint i = find_stage (stage);

  if (stages[i].group == SVL_STAGE_GROUP_RELINK)
    tally->links += items;
  else if (!stages[i].text && stages[i].group != SVL_STAGE_GROUP_SCENE)
    tally->objects += items;
}

char *
svl_work_dup_loading_text (const SvlWork *work)
{
  const char *text = stages[find_stage (work->stage)].text;
  g_autofree char *name = svl_text_dup_preview (svl_text (work->name), LONGEST_NAME);

  /* Translators: %s is a part of a save, such as “inventory”. */
  return text ? g_strdup (_ (text)) : g_strdup_printf (_ ("Loading %s…"), name);
}

char *
svl_work_dup_stage_label (const SvlWork *work)
{
  g_autofree char *stage = svl_text_dup_preview (svl_text (work->stage), LONGEST_NAME);

  if (work->background)
    /* Translators: %s is a stage, whose work is on another thread here. */
    return g_strchug (g_strdup_printf (_ ("%s (thread)"), stage));
  if (work->nested)
    /* Translators: %s is a stage, whose work lies within other work here. */
    return g_strchug (g_strdup_printf (_ ("%s (within)"), stage));
  return g_steal_pointer (&stage);
}
