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
  svl_view_add_actions_for (private_of (self)->view, entries, n_entries, self);
}

SvlNotice *
svl_view_add_warning_notice (SvlView *view)
{
  SvlNotice *notice = svl_notice_new ("dialog-warning-symbolic");

  svl_notice_add_close_button (notice);
  gtk_widget_add_css_class (GTK_WIDGET (notice), "warning");
  gtk_box_append (svl_view_get_notices (view), GTK_WIDGET (notice));
  return notice;
}
