#include "browse/browse-view.h"

struct _SvlBrowseView {
  SvlView parent_instance;
};

G_DEFINE_FINAL_TYPE (SvlBrowseView, svl_browse_view, SVL_TYPE_VIEW)

static void
svl_browse_view_class_init (SvlBrowseViewClass *klass)
{
  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               "/org/saveloupe/Saveloupe/browse/browse-view.ui");
}

static void
svl_browse_view_init (SvlBrowseView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
