#include "shell/typing.h"

#include "shell/services.h"
#include "widgets/properties.h"

struct _SvlTyping {
  GObject parent_instance;

  guint n_fields; /* That have a pending value. */
};

G_DEFINE_FINAL_TYPE (SvlTyping, svl_typing, G_TYPE_OBJECT)

static GParamSpec *pending_property;
static guint flush_signal;

static void
svl_typing_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, SVL_TYPING (object)->n_fields > 0);
}

static void
svl_typing_class_init (SvlTypingClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = svl_typing_get_property;

  pending_property = svl_readable_boolean ("pending");
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1, pending_property);
  flush_signal = svl_plain_signal_new ("flush", SVL_TYPE_TYPING);
}

static void
svl_typing_init (SvlTyping *self)
{
}

SvlTyping *
svl_typing_get (SvlSession *session)
{
  if (!svl_service_lookup (session, SVL_TYPE_TYPING)) {
    g_autoptr (SvlTyping) self = g_object_new (SVL_TYPE_TYPING, NULL);

    svl_service_attach (session, self);
  }
  return svl_service_lookup (session, SVL_TYPE_TYPING);
}

gboolean
svl_typing_is_pending (SvlSession *session)
{
  return svl_typing_get (session)->n_fields > 0;
}

void
svl_typing_set_pending (SvlSession *session, gboolean is_pending)
{
  SvlTyping *self = svl_typing_get (session);

  self->n_fields = is_pending ? self->n_fields + 1 : self->n_fields - 1;
  g_object_notify_by_pspec (G_OBJECT (self), pending_property);
}

gboolean
svl_typing_flush (SvlSession *session)
{
  g_signal_emit (svl_typing_get (session), flush_signal, 0);
  return !svl_typing_is_pending (session);
}
