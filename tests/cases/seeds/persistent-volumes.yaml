apiVersion: v1
kind: PersistentVolume
metadata: {name: csi}
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  capacity: {storage: 1Gi}
  claimRef: {namespace: default, name: data}
  mountOptions: [noatime]
  persistentVolumeReclaimPolicy: Delete
  storageClassName: fast
  volumeAttributesClassName: gold
  volumeMode: Block
  csi:
    driver: csi.example.com
    volumeHandle: vol-1
    fsType: ext4
    readOnly: true
    volumeAttributes: {size: small}
    controllerExpandSecretRef: {name: csi, namespace: default}
    controllerPublishSecretRef: {name: csi, namespace: default}
    nodeExpandSecretRef: {name: csi, namespace: default}
    nodePublishSecretRef: {name: csi, namespace: default}
    nodeStageSecretRef: {name: csi, namespace: default}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  accessModes: [ReadWriteOncePod]
  capacity: {storage: 1Gi}
  local: {path: /mnt/disk, fsType: ext4}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}]}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: awselasticblockstore}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  awsElasticBlockStore: {volumeID: vol-1}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: azuredisk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  azureDisk: {diskName: disk, diskURI: "https://example.com/disk.vhd"}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: azurefile}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  azureFile: {secretName: azure, secretNamespace: default, shareName: share, readOnly: true}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cephfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  cephfs: {monitors: ["10.0.0.5:6789"], path: /data, user: web, secretFile: /etc/ceph/web, secretRef: {name: ceph, namespace: default}, readOnly: true}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: cinder}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  cinder: {volumeID: vol-2, fsType: ext4, readOnly: true, secretRef: {name: cinder, namespace: default}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: fc}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  fc: {wwids: ["3600508b400105e21"]}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: flexvolume}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  flexVolume: {driver: example/lvm, fsType: ext4, options: {size: small}, readOnly: true, secretRef: {name: flex}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: flocker}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  flocker: {datasetName: data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: gcepersistentdisk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  gcePersistentDisk: {pdName: disk}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: glusterfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  glusterfs: {endpoints: gluster, endpointsNamespace: default, path: data, readOnly: true}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: hostpath}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  hostPath: {path: /data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: iscsi}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  iscsi: {targetPortal: "10.0.0.3:3260", portals: ["10.0.0.4:3260"], iqn: "iqn.2001-04.com.example:disk", initiatorName: eui.0123456789abcdef, iscsiInterface: fast, lun: 1, fsType: ext4, readOnly: true, chapAuthDiscovery: true, chapAuthSession: true, secretRef: {name: chap}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: nfs}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  nfs: {server: nfs.example.com, path: /export}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: photonpersistentdisk}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  photonPersistentDisk: {pdID: disk}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: portworxvolume}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  portworxVolume: {volumeID: vol-3}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: quobyte}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  quobyte: {registry: "registry:7861", volume: data}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: rbd}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  rbd: {monitors: ["10.0.0.5:6789"], image: data, pool: fast, user: web, keyring: /etc/ceph/web, secretRef: {name: ceph}, fsType: ext4, readOnly: true}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: scaleio}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  scaleIO: {gateway: "https://scaleio.example.com", system: main, volumeName: data, protectionDomain: main, storagePool: fast, storageMode: ThickProvisioned, sslEnabled: true, secretRef: {name: scaleio}, fsType: ext4, readOnly: true}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: storageos}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  storageos: {volumeName: data, volumeNamespace: shop, secretRef: {name: storageos, namespace: default}, fsType: ext4, readOnly: true}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: vspherevolume}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1Gi}
  vsphereVolume: {volumePath: "[store] data.vmdk"}
