//! Objects from builders, compared with the same ones as struct literals.

use std::collections::BTreeMap;
use std::hint::black_box;

use anyhow::{Result, ensure};
use kubesmith::Problems;
use kubesmith::apps::v1::{Deployment, DeploymentBuilder, DeploymentSpec};
use kubesmith::batch::v1::{CronJob, CronJobSpec, JobSpec, JobTemplateSpec};
use kubesmith::core::v1::{
    Container, ContainerPort, EnvVar, PersistentVolumeClaimVolumeSource, PodSpec, PodSpecBuilder,
    PodTemplateSpec, ResourceRequirements, RestartPolicy, Volume,
};
use kubesmith::meta::v1::{LabelSelector, ObjectMeta};
use kubesmith::prelude::*;

use crate::report::{Report, Unit};
use crate::timing::compare;

pub fn run(report: &Report) -> Result<()> {
    let row = |measure, times| report.add_row(measure, "a struct literal", Unit::Seconds, times);
    ensure!(builder("web")? == literal("web"), "the two Deployments differ");
    let literal = || literal(black_box("web"));
    let checked = compare(literal, || builder(black_box("web")));
    row("a Deployment from builders, with `build()`", checked);

    let backup = Backup::sample();
    ensure!(backup.builder()? == backup.literal(), "the two CronJobs differ");
    let times = compare(|| black_box(&backup).literal(), || black_box(&backup).builder());
    row("a CronJob from settings, with loops and a helper", times);
    Ok(())
}

fn builder(name: &str) -> Result<Deployment, Problems> {
    configure_deployment(Deployment::builder(), name).build()
}

/// Sets the fields of the README's Deployment.
#[inline]
pub fn configure_deployment(builder: DeploymentBuilder, name: &str) -> DeploymentBuilder {
    builder.name(name).add_label("app", name).spec(|s| {
        s.replicas(3).selector(|s| s.add_match_label("app", name)).template(|t| {
            t.add_label("app", name).spec(|p| {
                p.add_container(|c| {
                    c.name(name)
                        .image("nginx:1.27")
                        .args(["-g", "daemon off;"])
                        .add_port(|p| p.container_port(80))
                        .resources(|r| r.add_limit("memory", "128Mi"))
                })
            })
        })
    })
}

fn literal(name: &str) -> Deployment {
    let labels = || Some(BTreeMap::from([("app".to_owned(), name.to_owned())]));
    let container = Container {
        name: name.into(),
        image: Some("nginx:1.27".into()),
        args: Some(vec!["-g".into(), "daemon off;".into()]),
        ports: Some(vec![ContainerPort { container_port: 80, ..Default::default() }]),
        resources: Some(Box::new(ResourceRequirements {
            limits: Some(BTreeMap::from([("memory".to_owned(), "128Mi".into())])),
            ..Default::default()
        })),
        ..Default::default()
    };
    Deployment {
        metadata: ObjectMeta { name: Some(name.into()), labels: labels(), ..Default::default() },
        spec: Some(DeploymentSpec {
            replicas: Some(3),
            selector: LabelSelector { match_labels: labels(), ..Default::default() },
            template: PodTemplateSpec {
                metadata: Some(ObjectMeta { labels: labels(), ..Default::default() }),
                spec: Some(PodSpec { containers: vec![container], ..Default::default() }),
                ..Default::default()
            },
            ..Default::default()
        }),
        ..Default::default()
    }
}

/// What an operator might read from its custom resource.
struct Backup {
    name: String,
    labels: BTreeMap<String, String>,
    image: String,
    env: Vec<(String, String)>,
    claim: Option<String>,
}

impl Backup {
    fn sample() -> Self {
        let pairs = |count| (0..count).map(|n| (format!("key{n}"), format!("value{n}")));
        Self {
            name: "nightly".into(),
            labels: pairs(3).collect(),
            image: "backup:2".into(),
            env: pairs(4).collect(),
            claim: Some("archive".into()),
        }
    }

    fn builder(&self) -> Result<CronJob, Problems> {
        CronJob::builder()
            .name(&self.name)
            .labels(&self.labels)
            .spec(|s| {
                s.schedule("0 3 * * *").job_template(|j| {
                    j.spec(|j| j.backoff_limit(2).template(|t| t.spec(|p| self.pod(p))))
                })
            })
            .build()
    }

    fn pod(&self, pod: PodSpecBuilder) -> PodSpecBuilder {
        pod.restart_policy(RestartPolicy::Never)
            .add_container(|c| {
                c.name("backup").image(&self.image).for_each(&self.env, |c, (name, value)| {
                    c.add_env(|e| e.name(name).value(value))
                })
            })
            .when_some(self.claim.as_ref(), |p, claim| {
                p.add_volume(|v| v.name("data").persistent_volume_claim(|c| c.claim_name(claim)))
            })
    }

    fn literal(&self) -> CronJob {
        let env = self.env.iter().map(|(name, value)| EnvVar {
            name: name.clone(),
            value: Some(value.clone()),
            ..Default::default()
        });
        let volume = |claim: &String| Volume {
            name: "data".into(),
            persistent_volume_claim: Some(Box::new(PersistentVolumeClaimVolumeSource {
                claim_name: claim.clone(),
                ..Default::default()
            })),
            ..Default::default()
        };
        let pod = PodSpec {
            restart_policy: Some(RestartPolicy::Never),
            containers: vec![Container {
                name: "backup".into(),
                image: Some(self.image.clone()),
                env: Some(env.collect()),
                ..Default::default()
            }],
            volumes: self.claim.as_ref().map(|claim| vec![volume(claim)]),
            ..Default::default()
        };
        let job = JobSpec {
            backoff_limit: Some(2),
            template: PodTemplateSpec { spec: Some(pod), ..Default::default() },
            ..Default::default()
        };
        CronJob {
            metadata: ObjectMeta {
                name: Some(self.name.clone()),
                labels: Some(self.labels.clone()),
                ..Default::default()
            },
            spec: Some(CronJobSpec {
                schedule: "0 3 * * *".into(),
                job_template: JobTemplateSpec { spec: Some(job), ..Default::default() },
                ..Default::default()
            }),
            ..Default::default()
        }
    }
}
