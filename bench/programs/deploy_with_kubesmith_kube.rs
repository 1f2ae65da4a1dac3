// The function `deploy` of controller_on_k8s_openapi.rs, written with kubesmith-kube.

use kubesmith_kube::prelude::*;

async fn deploy(site: &Website, sites: &Api<Website>, client: &Client, namespace: &str) -> kube::Result<()> {
    let name = site.name_any();
    let deployment = Deployment::build_patch(&name, |d| d.controlled_by(site).spec(|s| s
        .replicas(site.spec.replicas)
        .selector(|s| s.add_match_label("site", &name))
        .template(|t| t.add_label("site", &name).spec(|p| p
            .add_container(|c| c.name("web").image(&site.spec.image).set_resources(site.spec.resources.to_kubesmith()))))));
    let service = Service::build_patch(&name, |s| s.controlled_by(site).spec(|s| s.add_selector("site", &name).add_port(|p| p.port(80))));
    let deployments = Api::<Deployment>::namespaced(client.clone(), namespace);
    let deployment = deployments.apply_patch(&deployment.field_manager(MANAGER).force()).await?;
    let services = Api::<Service>::namespaced(client.clone(), namespace);
    services.apply_patch(&service.field_manager(MANAGER).force()).await?;

    let is_ready = deployment.status.is_some_and(|status| status.conditions.is_condition_true("Available"));
    let (state, reason) = if is_ready { ("True", "Available") } else { ("False", "Progressing") };
    let condition = Condition::build_with(|c| c.type_("Ready").status(state).reason(reason).message("").last_transition_time(k8s_openapi::jiff::Timestamp::now()));
    let mut status = site.status.clone().unwrap_or_default();
    if status.conditions.set_condition(condition.map_err(|problems| kube::Error::Service(problems.into()))?) {
        sites.apply_status(&name, MANAGER, &status).await?;
    }
    Ok(())
}
