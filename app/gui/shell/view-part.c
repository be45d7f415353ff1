#include "shell/view-part.h"

typedef struct {
  SvlView *view;
} SvlViewPartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SvlViewPart, svl_view_part, G_TYPE_OBJECT)

static SvlViewPartPrivate *
private_of (gpointer self)
{
  return svl_view_part_get_instance_private (SVL_VIEW_PART (self));
}

static void
svl_view_part_class_init (SvlViewPartClass *klass)
{
}

static void
svl_view_part_init (SvlViewPart *self)
{
}

gpointer
svl_view_part_new (GType type, SvlView *view)
{
  gpointer self = g_object_new (type, NULL);

  private_of (self)->view = view;
  return self;
}

SvlView *
svl_view_part_get_view (gpointer self)
{
  return private_of (self)->view;
}

SvlSession *
svl_view_part_get_session (gpointer self)
{
  return svl_view_get_session (private_of (self)->view);
}

SvlJobs *
svl_view_part_get_jobs (gpointer self)
{
  return svl_session_get_jobs (svl_view_part_get_session (self));
}

void
svl_view_part_add_actions (gpointer self, const GActionEntry *entries, gsize n_entries)
{
  g_action_map_add_action_entries (G_ACTION_MAP (svl_view_get_actions (private_of (self)->view)),
                                   entries, (int) n_entries, self);
}

void
svl_view_bind_actions (SvlView *view, const char *names, gpointer source, const char *property)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  for (GStrv name = list; *name; name++)
    g_object_bind_property (
      source, property,
      g_action_map_lookup_action (G_ACTION_MAP (svl_view_get_actions (view)), *name), "enabled",
      G_BINDING_SYNC_CREATE);
}
